description: Four ways to tell the server about a sprint, on one bad connection.
duration: 22s

network: {preset: unreal-bad, loss: 10%}

players:
  runner:
    inputs:
      - {at: 0s, move: [1, 0]}
      - {at: 1s, toggle: sprint, every: 500ms, until: 19s}
      - {at: 20s, move: [0, 0]}

expect: [desync.final_cm <= 1.8]

variants:
  predicted:
    abilities: {sprint: {sync: predicted}}
    expect: [abilities.sprint.activations == 18, rubber_band.max_cm < 15]
  rpc:
    abilities: {sprint: {sync: rpc}}
    expect: [abilities.sprint.activations > 12, rubber_band.max_cm > 30]
  server-first:
    abilities: {sprint: {sync: server-first}}
    expect: [abilities.sprint.activations > 12, rubber_band.count > 36]
  client-only:
    abilities: {sprint: {sync: client-only}}
    expect: [abilities.sprint.activations == 0, rubber_band.backward_cm > 1000]

exact: true
