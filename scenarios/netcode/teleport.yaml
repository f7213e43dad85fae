description: A teleport on the server is no rubber-band. One on the client alone is undone.
duration: 4s

network: {delay: 60ms}

players:
  runner: {inputs: [{at: 0s, move: [1, 0]}, {at: 3s, move: [0, 0]}]}
  watcher: {spectator: true}

expect: [desync.final_cm <= 1.8]

variants:
  server:
    events: [{at: 1s, do: teleport, by: [0, 300, 0]}]
    expect: [players.runner.motion.final_y == 300, rubber_band.count == 0, proxy.off_path_max_cm < 30]
  client:
    events: [{at: 1s, do: teleport, by: [0, 300, 0], side: client}]
    expect: [players.runner.motion.final_y == 0, rubber_band.max_cm == 300]

exact: true
