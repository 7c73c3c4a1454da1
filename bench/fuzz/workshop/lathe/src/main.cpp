#include "dora-node-api.h"
#include "ports.h"
#include <cstdlib>

int main() {
  auto node = init_dora_node();
  const char *limit = std::getenv("LATHE_LIMIT");
  for (;;) {
    auto event = node.events->next();
    if (event_type(event) != DoraEventType::Input) break;
    auto input = event_as_input(std::move(event));
    if (std::string(input.id) == TICK) {
      std::vector<unsigned char> bytes{1};
      send_output(node.send_output, ports::ANGLE, rust::Slice<const uint8_t>{bytes.data(), bytes.size()});
    }
  }
}
