description: Up a ramp, round a balcony and down the stairs of a level from an OBJ file, with no correction.
extends: _courtyard.yaml
duration: 12s

players:
  runner:
    spawn: [-900, 850, 0]
    bot: {kind: patrol, points: [[1000, 850], [1000, -750], [250, -750], [250, 550], [-900, 550], [-900, 850]]}
  watcher: {spectator: true}

expect: [corrections.detected == 0, desync.max_cm < 0.02, players.runner.motion.max_z > 200, players.runner.motion.final_z < 3]
exact: true
