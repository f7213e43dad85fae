description: A proxy keeps its last velocity, so with few snapshots it runs past a stop.
duration: 4s

network: {delay: 50ms}

players:
  runner: {phase: 0ms, inputs: [{at: 0s, move: [1, 0]}, {at: 2s, move: [0, 0]}]}
  watcher: {spectator: true, phase: 0ms}

expect: [players.runner.motion.final_x > 1100, corrections.detected == 0]

variants:
  5hz: {server: {replication_rate: 5}, expect: [proxy.off_path_max_cm > 50, proxy.backward_cm > 50]}
  30hz: {server: {replication_rate: 30}, expect: [proxy.off_path_max_cm < 15]}

exact: true
