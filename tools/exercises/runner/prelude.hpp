// Precompiled, and put in front of every host answer.

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/lab.hpp>
#include <steps/opencl.hpp>
#include <steps/poison.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>
#include <steps/timing.hpp>
