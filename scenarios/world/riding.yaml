description: A rider who stays on one platform needs no correction, however it moves and however long the delay.
duration: 12s
network: {rtt: 1000ms}
netcode: {saved_move_limit: 0}

players:
  stander: {spawn: [200, 200, 120]}
  walker: {spawn: [-100, -200, 120], bot: {kind: circle, period: 1.5s}}

expect: [corrections.detected == 0, desync.max_cm < 0.02, rubber_band.total_cm == 0, players.walker.motion.distance_cm > 5000, players.walker.motion.mode_s.falling == 0]

variants:
  sliding:
    level: {shapes: [{type: platform, min: [-800, -800, 100], max: [800, 800, 120], velocity: [300, 100, 0]}]}
    expect: [players.stander.motion.final_x > 3700]
  turning:
    level: {shapes: [{type: platform, min: [-800, -800, 100], max: [800, 800, 120], yaw_rate: 45}]}
    expect: [players.stander.motion.final_x < -190]
  lift:
    level: {shapes: [{type: platform, min: [-800, -800, 100], max: [800, 800, 120], path: [[0, 0, 600], [900, 0, 600]], wait: 1s}]}
    expect: [players.stander.motion.max_z > 700]

exact: true
