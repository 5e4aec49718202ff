// Stands in for what nvcc gives every file, so that a .cu file runs on the CPU. See docs/emulation.md.
#pragma once

#include "cuda_runtime_api.h"
#include "device_atomic_functions.h"
#include "device_functions.h"
#include "device_launch_parameters.h"
#include "host_defines.h"
#include "launch.h"
#include "math_functions.h"
#include "math_intrinsics.h"
#include "vector_functions.h"

#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
