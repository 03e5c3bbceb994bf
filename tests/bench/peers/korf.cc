// Korf's hundred 15-puzzles, as a specialist would solve them on one thread: IDA* with additive
// pattern databases of 6, 6 and 3 tiles (Korf and Felner, 2002), looked up directly and through the
// main diagonal. Indices are updated move by move, and the last move is never undone.
#include <algorithm>
#include <array>
#include <sstream>

#include "peer.h"

namespace {

constexpr int GROUPS = 3;
const std::vector<int> TILES[GROUPS] = {{4, 5, 8, 9, 12, 13}, {6, 7, 10, 11, 14, 15}, {1, 2, 3}};

// An index has four bits for the square of each tile of its group.
std::vector<uint8_t> tables[GROUPS];
int group_of[16], shift_of[16];
std::vector<int> neighbours[16];

int mirrored(int square) {
  return square % 4 * 4 + square / 4;
}

// The squares that the gap can reach from `region` by moving only other groups' tiles.
unsigned flood(unsigned region, unsigned open) {
  for (unsigned before = 0; region != before;) {
    before = region;
    region |= (region << 4 | region >> 4 | (region & 0x7777) << 1 | (region & 0xEEEE) >> 1) & open;
  }
  return region;
}

// Breadth first from the goal. A state is an index and the region that holds the gap.
void build(int group) {
  const int count = int(TILES[group].size());
  std::vector<uint8_t> &table = tables[group];
  table.assign(size_t(1) << 4 * count, UINT8_MAX);
  std::vector<uint16_t> seen(table.size());
  std::vector<std::pair<uint32_t, uint16_t>> layer;
  std::vector<std::pair<uint32_t, uint16_t>> next;
  auto reach = [&](uint32_t index, int gap, unsigned taken, uint8_t moves) {
    if (seen[index] >> gap & 1)
      return;
    unsigned region = flood(1U << gap, 0xFFFF & ~taken);
    seen[index] |= region;
    table[index] = std::min(table[index], moves);
    next.emplace_back(index, region);
  };
  uint32_t goal = 0;
  unsigned homes = 0;
  for (int i = 0; i < count; i++) {
    int tile = TILES[group][i];
    group_of[tile] = group;
    shift_of[tile] = 4 * i;
    goal |= tile << 4 * i;
    homes |= 1U << tile;
  }
  reach(goal, 0, homes, 0);
  for (uint8_t moves = 1; layer.swap(next), next.clear(), !layer.empty(); moves++) {
    for (auto [index, region] : layer) {
      unsigned taken = 0;
      for (int i = 0; i < count; i++)
        taken |= 1U << (index >> 4 * i & 15);
      for (int i = 0; i < count; i++) {
        int from = int(index >> 4 * i & 15);
        for (int to : neighbours[from])
          if (region >> to & 1)
            reach(index ^ (from ^ to) << 4 * i, from, taken ^ 1U << from ^ 1U << to, moves);
      }
    }
  }
}

// The position as it stands, or as the diagonal reflects it.
struct View {
  uint32_t index[GROUPS] = {};
  uint8_t moves[GROUPS] = {};

  void move(int tile, int from, int to) {
    int group = group_of[tile];
    index[group] ^= (from ^ to) << shift_of[tile];
    moves[group] = tables[group][index[group]];
  }
  int bound() const {
    return moves[0] + moves[1] + moves[2];
  }
};

std::array<int, 16> board;

bool search(int gap, int last, int left, const View &direct, const View &mirror) {
  if (direct.bound() == 0)
    return true;
  for (int from : neighbours[gap]) {
    if (from == last)
      continue;
    int tile = board[from];
    View moved = direct;
    moved.move(tile, from, gap);
    if (moved.bound() >= left)
      continue;
    View reflected = mirror;
    reflected.move(mirrored(tile), mirrored(from), mirrored(gap));
    if (reflected.bound() >= left)
      continue;
    board[gap] = tile;
    if (search(from, gap, left - 1, moved, reflected))
      return true;
    board[from] = tile;
  }
  return false;
}

int solve_board() {
  View direct;
  View mirror;
  int gap = 0;
  for (int square = 0; square < 16; square++) {
    if (board[square] == 0) {
      gap = square;
      continue;
    }
    direct.move(board[square], 0, square);
    mirror.move(mirrored(board[square]), 0, mirrored(square));
  }
  int bound = std::max(direct.bound(), mirror.bound());
  while (!search(gap, -1, bound, direct, mirror))
    bound += 2; // all solutions have one parity
  return bound;
}

} // namespace

int main(int, char **arguments) {
  for (int a = 0; a < 16; a++)
    for (int b = 0; b < 16; b++)
      if (std::abs(a % 4 - b % 4) + std::abs(a / 4 - b / 4) == 1)
        neighbours[a].push_back(b);
  for (int group = 0; group < GROUPS; group++)
    build(group);
  int total = 0;
  std::ifstream instances(arguments[1]);
  for (std::string line; std::getline(instances, line);) {
    if (line[0] == '#')
      continue;
    std::istringstream numbers(line);
    for (int &tile : board)
      numbers >> tile;
    total += solve_board();
  }
  return report(total);
}
