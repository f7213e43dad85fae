description: What the fixed-tick netcode's input buffer absorbs, for a player whose input changes at every tick.
duration: 20s
netcode: fixed-tick
network: {delay: 80ms}

players:
  runner: {bot: circle, inputs: [{at: 18s, move: [0, 0]}]}

gate: [corrections.*, desync.*, rubber_band.*, input.*]
expect: [desync.final_cm <= 1.8]

variants:
  isolated-losses:
    events: [{at: 1s, do: drop, direction: up, count: 2, every: 500ms}]
    expect: [link.up.lost > 70, input.starved_ticks == 0, corrections.detected == 0]
  outage:
    events: [{at: 5s, do: outage, for: 3s}]
    expect: [input.starved_ticks == 88]   # 90 ticks, less the two in the buffer
  slow-clock:
    players: {runner: {clock_rate: 0.99}}
    expect: [input.starved_ticks == 0, corrections.detected == 0]
  fast-clock:
    players: {runner: {clock_rate: 1.01}}
    expect: [input.buffer_depth_max <= 5, corrections.detected == 0]
  jitter:
    network: {jitter: 60ms}
    expect: [input.buffer_depth_mean > 3, corrections.detected == 0]

exact: true
