description: A wall exists on the server alone, so the player walks through it and is pulled back, again and again.
extends: _runner.yaml

expect: [players.runner.motion.final_x > 900, players.runner.motion.final_x < 1000]

variants:
  broken:
    level: {shapes: [{type: box, min: [1000, -500, 0], max: [1020, 500, 300], side: server}]}
    expect: [rubber_band.count > 20]
  mended:
    level: {shapes: [{type: box, min: [1000, -500, 0], max: [1020, 500, 300]}]}
    expect: [corrections.detected == 0]

exact: true
