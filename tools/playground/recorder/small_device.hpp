// Chapters choose their groups, tiles and options from the device. So that they choose the same on
// every machine, and stay small, each device claims to be one small simulator.
#pragma once

#include <cstddef>

/// Replaces the layer's queries of devices and kernels.
void claim_small_device(std::size_t largest_group);
