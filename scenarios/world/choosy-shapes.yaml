description: A gate stops one team and not the other, and a low kerb refuses to be stepped on.
duration: 4s
network: {rtt: 100ms}

level:
  shapes:
    - {type: box, min: [500, -900, 0], max: [520, 900, 300], blocks: [red]}
    - {type: box, min: [1000, -900, 0], max: [1100, 900, 20], steppable: false}

players:
  red: {inputs: [{at: 0s, move: [1, 0]}]}
  blue: {inputs: [{at: 0s, move: [1, 0]}]}

expect:
  - corrections.detected == 0
  - players.red.motion.final_x < 500
  - players.blue.motion.final_x > 900
  - players.blue.motion.final_x < 1000

exact: true
