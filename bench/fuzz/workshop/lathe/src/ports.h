#pragma once
#define TICK "tick"
namespace ports {
constexpr const char *ANGLE = "angle";
}
