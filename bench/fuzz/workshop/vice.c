#include <string.h>
#include "node_api.h"

int main(void) {
  void *context = init_dora_context_from_env();
  void *event;
  while ((event = dora_next_event(context))) {
    char *id;
    size_t length;
    read_dora_input_id(event, &id, &length);
    if (strncmp(id, "angle", length) == 0) {
      char name[] = "force";
      dora_send_output(context, name, strlen(name), NULL, 0);
    }
    free_dora_event(event);
  }
  return 0;
}
