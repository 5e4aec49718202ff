#error "Thrust is not emulated: run this program on a GPU"
