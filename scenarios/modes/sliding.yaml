description: A sprint becomes a slide under a low roof, until stamina runs low.
extends: _predicted.yaml
duration: 10s

abilities: {slide: {}, stamina: {}}

level:
  shapes: [{type: box, min: [900, -500, 100], max: [1300, 500, 300]}]

players:
  hero:
    inputs:
      - {at: 0s, move: [1, 0], press: sprint}
      - {at: 1s, press: crouch}
      - {at: 3s, release: crouch}
  watcher: {spectator: true}

expect:
  - players.hero.motion.mode_s.slide > 1.2      # from 1100 to 300 cm/s at 600 cm/s2
  - players.hero.motion.final_x > 3000
  - abilities.stamina.active_s > 9
