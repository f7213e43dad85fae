description: One player joins late, one leaves early, and one runs out of the others' sight.
duration: 8s
network: {rtt: 100ms}
server: {relevancy_distance: 2000}

players:
  late: {join: 4s, bot: circle}
  early: {leave: 4s, bot: circle}
  runner: {inputs: [{at: 0s, move: [1, 0]}]}

expect:
  - corrections.detected == 0
  - players.late.moves.predicted == 240
  - players.early.moves.predicted == 240
  - players.runner.motion.final_x > 4000

gate: [corrections.*, proxy.*, players.*.link.down.bytes_per_s]
exact: true
