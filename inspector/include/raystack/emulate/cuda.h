// Programs often include this and use nothing from it. The driver API is not emulated.
#pragma once

#define CUDA_VERSION 12000
