description: Tapped, held and double jumps need no correction at a 500 ms round trip.
duration: 5s

network: {rtt: 500ms}

players:
  tapper:
    inputs: [{at: 0s, move: [1, 0]}, {at: 1s, tap: jump}]
  holder:
    movement: {jump_max_hold_time: 300ms, apply_gravity_while_jumping: false}
    inputs: [{at: 1s, press: jump}, {at: 2s, release: jump}]
  doubler:
    movement: {preset: third-person, jump_max_count: 2}
    inputs: [{at: 1s, tap: jump}, {at: 1.7s, tap: jump, move: [0, 1]}]

expect:
  - players.tapper.motion.max_z > 92            # 2.15 + 420^2 / (2 x 980)
  - players.holder.motion.max_z > 218           # and 420 x 0.3 more
  - players.doubler.motion.max_z > 500          # twice 700^2 / (2 x 980)
  - corrections.detected == 0

exact: true
