duration: 20s

players:
  runner: {bot: strafe}

expect:
  - players.runner.motion.distance_cm > 5000

gate: [corrections.applied, rubber_band.*, desync.max_cm, link.up.lost, link.up.delay_mean_ms, link.up.delay_max_ms]
