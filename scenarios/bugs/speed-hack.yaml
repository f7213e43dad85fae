description: The client's clock runs twice as fast, and the server believes its timestamps.
duration: 10s
network: {rtt: 100ms}

players:
  cheat: {clock_rate: 2, inputs: [{at: 0s, move: [1, 0]}]}
  honest: {inputs: [{at: 0s, move: [1, 0]}]}

expect: [players.honest.motion.final_x > 5800, players.honest.speed_hack.detections == 0]

variants:
  broken: {expect: [players.cheat.motion.final_x > 11700, speed_hack.gained_s > 9.8]}
  mended:
    netcode: {speed_hack_detection: true}
    expect: [players.cheat.speed_hack.detections > 5, players.cheat.motion.final_x < 6200, speed_hack.gained_s < 0.4]

exact: true
