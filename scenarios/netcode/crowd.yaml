description: Sixteen players of four kinds. Above ten, each sends less often.
duration: 15s

network: unreal-average

players:
  wanderer: {count: 7, bot: wander}
  strafer: {count: 3, bot: strafe, frame_rate: 144}
  circler: {count: 3, bot: circle, frame_rate: 30}
  guard: {count: 3, bot: patrol, network: unreal-bad}

gate: [corrections.*, desync.*, rubber_band.*, proxy.*, cost.*, link.*.bytes_per_s]

expect:
  - players.wanderer-7.motion.distance_cm > 4000
  - players.strafer-3.motion.distance_cm > 4000
  - players.circler-3.motion.distance_cm > 4000
  - players.guard-3.motion.distance_cm > 4000
  - players.wanderer-1.link.up.packets_per_s < 35

exact: true
