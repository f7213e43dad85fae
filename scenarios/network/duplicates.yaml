description: Duplicated packets are harmless, even those that carry a reliable message.
duration: 10s

network: {delay: 50ms, duplicate: 50%}

abilities: {sprint: {sync: rpc}}

players:
  runner:
    bot: circle
    inputs: [{at: 1s, toggle: sprint, every: 1s, until: 9s}]

expect:
  - link.up.duplicated > 200
  - moves.discarded > 200
  - abilities.sprint.activations == 4
  - corrections.detected == 0

exact: true
