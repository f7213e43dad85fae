description: The server stalls, queued moves arrive at once, and an honest player is taken for a cheat.
extends: _runner.yaml
netcode: {speed_hack_detection: true}

events: [{at: 2s, do: hitch, for: 600ms}]

expect: [players.runner.motion.final_x > 2000]

variants:
  broken: {expect: [speed_hack.detections > 0, rubber_band.backward_cm > 100]}
  mended:
    netcode: {speed_hack_min_margin: 1s}
    expect: [speed_hack.detections == 0, corrections.detected == 0]

exact: true
