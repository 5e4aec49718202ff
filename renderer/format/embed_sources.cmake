# Writes `output`: an initialiser {"path", "text"} for each of `files`, which are relative to `root`.
set(entries "")
foreach(file IN LISTS files)
    file(READ ${root}/${file} text)
    string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${output} "${entries}")
