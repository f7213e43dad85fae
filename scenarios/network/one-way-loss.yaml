description: Loss on the way up pulls the player back. On the way down it only blurs others.
duration: 30s

network: {delay: 50ms}

players:
  runner: {bot: wander}
  other: {bot: strafe}

expect: [players.runner.motion.distance_cm > 8000]

variants:
  up:
    players: {runner: {network: {up: {loss: 30%}}}}
    expect: [link.down.lost == 0, players.runner.rubber_band.count > 5]
  down:
    players: {runner: {network: {down: {loss: 30%}}}}
    expect: [link.down.lost > 200, link.up.lost == 0, corrections.detected == 0]

exact: true
