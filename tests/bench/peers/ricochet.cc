// ricochet: the fewest moves on the catalogue's Ricochet Robots board, by breadth-first search.
// A key has a byte for each robot's square, with the helpers in order. It indexes a bit for every
// position, which is several times faster here than a hash set.
#include "peer.h"

#include <algorithm>
#include <array>

using Robots = std::array<int, 4>;

// Squares count from 1 here, as they do in the catalogue.
// clang-format off
const int WALLS[][2] = {
  {5,6}, {10,11}, {15,31}, {19,20}, {19,35}, {30,31}, {43,44}, {44,60}, {49,50}, {50,66},
  {55,71}, {64,80}, {65,81}, {70,71}, {86,102}, {102,103}, {104,120}, {105,121}, {107,123},
  {110,111}, {110,126}, {119,120}, {121,122}, {123,124}, {132,148}, {135,136}, {136,152},
  {137,138}, {137,153}, {143,159}, {148,149}, {158,159}, {171,172}, {172,188}, {176,192},
  {177,178}, {178,194}, {186,202}, {199,200}, {199,215}, {202,203}, {209,225}, {211,227},
  {226,227}, {238,239}, {238,254}, {246,247}, {251,252},
};
// clang-format on
const int STEPS[] = {1, -1, 16, -16};
const Robots START = {44 - 1, 19 - 1, 49 - 1, 227 - 1};
const int TARGET = 202 - 1;

int ends[256][4]; // where a robot that is alone would stop

bool is_shut(int square, int step) {
  const int next = square + step;
  if (next < 0 || next > 255 || (next / 16 != square / 16 && next % 16 != square % 16))
    return true;
  return std::any_of(std::begin(WALLS), std::end(WALLS), [&](const int *wall) {
    return wall[0] - 1 == std::min(square, next) && wall[1] - 1 == std::max(square, next);
  });
}

int slide(const Robots &robots, int from, int way) {
  const int step = STEPS[way];
  int to = ends[from][way];
  for (const int other : robots) {
    const bool in_line = (way < 2) | ((other ^ from) % 16 == 0);
    const bool between = step > 0 ? (other > from) & (other <= to) : (other < from) & (other >= to);
    to = (in_line & between) ? other - step : to;
  }
  return to;
}

uint32_t key_of(const Robots &robots) {
  const uint32_t low = std::min({robots[1], robots[2], robots[3]});
  const uint32_t high = std::max({robots[1], robots[2], robots[3]});
  const uint32_t middle = robots[1] + robots[2] + robots[3] - low - high;
  return low << 24 | middle << 16 | high << 8 | robots[0];
}

int main() {
  for (int square = 0; square < 256; square++)
    for (int way = 0; way < 4; way++)
      for (int &end = ends[square][way] = square; !is_shut(end, STEPS[way]);)
        end += STEPS[way];

  std::vector<bool> seen(1ULL << 32);
  std::vector<uint32_t> layer{key_of(START)};
  std::vector<uint32_t> next;
  seen[layer[0]] = true;
  for (int length = 1; !layer.empty(); length++, layer.swap(next), next.clear())
    for (const uint32_t key : layer) {
      const Robots robots{int(key & 255), int(key >> 8 & 255), int(key >> 16 & 255),
                          int(key >> 24)};
#pragma GCC unroll 16
      for (int move = 0; move < 16; move++) {
        Robots after = robots;
        after[move / 4] = slide(robots, robots[move / 4], move % 4);
        if (after[0] == TARGET)
          return report(length);
        if (const uint32_t child = key_of(after); !seen[child]) {
          seen[child] = true;
          next.push_back(child);
        }
      }
    }
  return 1;
}
