description: Flying by the view, frozen in mid-air, and a fall through low gravity.
extends: _predicted.yaml
duration: 10s

level:
  shapes: [{type: volume, min: [-9000, -9000, 0], max: [9000, 9000, 400], gravity_z: -200, terminal_velocity: 300}]

players:
  hero:
    inputs:
      - {at: 0s, press: fly, stick: [1, 0], look: {yaw: 30, pitch: 30}}
      - {at: 3s, release: fly, press: freeze}
      - {at: 4s, release: freeze}
  watcher: {spectator: true}

expect:
  - players.hero.motion.mode_s.flying > 2.9
  - players.hero.motion.mode_s.none > 0.9
  - players.hero.motion.max_z > 700
  - players.hero.motion.final_z < 3
