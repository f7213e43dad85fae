description: Above the send rate, a held move is run twice, and the dash's cooldown is not rewound.
duration: 8s

network: {delay: 50ms}

netcode: {send_rate: 60}

abilities:
  dash:
    fields:
      cooldown: {saved: false}
      active: {blocks_combining: false}

players:
  runner:
    frame_rate: 240
    inputs: [{at: 0s, move: [1, 0]}, {at: 1s, press: dash}]

expect: [abilities.dash.activations == 7]

variants:
  broken: {expect: [desync.max_cm > 50]}
  broken-at-60fps: {players: {runner: {frame_rate: 60}}, expect: [desync.max_cm == 0]}
  mended:
    abilities: {dash: {fields: {cooldown: {saved: true}, active: {blocks_combining: true}}}}
    expect: [desync.max_cm == 0, moves.combined > 1000]

exact: true
