description: The client crouches 2 cm lower than the server, and only it fits under the roof.
extends: _runner.yaml

level:
  shapes: [{type: box, min: [300, -300, 83], max: [900, 300, 300]}]

players:
  runner:
    inputs: [{at: 0s, move: [1, 0], press: crouch}, {at: 6s, move: [0, 0]}]

variants:
  broken:
    events: [{at: 0s, do: set, movement: {crouched_half_height: 41}}]
    expect: [players.runner.motion.final_x < 300, rubber_band.count > 20]
  mended: {expect: [players.runner.motion.final_x > 1500, corrections.detected == 0]}

exact: true
