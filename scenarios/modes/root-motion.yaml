description: Each kind of root motion source, started by a key in the move.
extends: _predicted.yaml
duration: 10s

root_motion:
  shove: {type: constant, velocity: [800, 0, 0], strength: [1, 0], duration: 500ms}
  leap: {type: jump, offset: [600, 0, 0], height: 200, duration: 800ms}
  hook: {type: move-to, target: [0, 900, 300], duration: 1s, finish: set}
  wind: {type: radial, target: [0, 0, 0], speed: 200, radius: 5000, additive: true}
  roll: {type: curve, points: [[0, 0, 0], [200, 0, 0], [250, 50, 0]], duration: 600ms, local: true, gravity: true}

players:
  hero:
    inputs:
      - {at: 0.5s, tap: shove}
      - {at: 1.5s, tap: leap}
      - {at: 3s, tap: hook}
      - {at: 5s, press: wind}
      - {at: 6s, tap: roll}
      - {at: 7s, release: wind}
  watcher: {spectator: true}

expect:
  - abilities.shove.activations == 1
  - abilities.leap.activations == 1
  - abilities.hook.activations == 1
  - abilities.wind.active_s > 1.9
  - abilities.roll.activations == 1
  - players.hero.motion.max_z >= 300
  - players.hero.motion.final_y > 1200
