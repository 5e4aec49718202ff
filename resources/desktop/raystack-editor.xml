<?xml version="1.0" encoding="UTF-8"?>
<!-- Names only, and no magic: the editor goes by a file's extension, so the desktop must too. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-raystack-scene">
    <comment>RayStack scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="raystack"/>
    <glob pattern="*.rscene"/>
  </mime-type>
  <mime-type type="application/x-raystack-capture">
    <comment>RayStack capture</comment>
    <icon name="raystack"/>
    <glob pattern="*.rcapture"/>
  </mime-type>

  <!-- Models that shared-mime-info 2.2 does not know. -->
  <mime-type type="model/vnd.collada+xml">
    <comment>Collada model</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY model</comment>
    <glob pattern="*.ply"/>
  </mime-type>

  <!-- Without a type, a .cu file whose text looks like a model's would be handed to the editor, and be run. -->
  <mime-type type="text/x-cuda">
    <comment>CUDA source code</comment>
    <sub-class-of type="text/x-c++src"/>
    <glob pattern="*.cu"/>
  </mime-type>
</mime-info>
