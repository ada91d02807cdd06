based_on: scatter-plot
language: ja
title: 散布図を読む
text: |
  各点は << n >> 人のランナーの、1 週間の練習回数とレースのタイムを表します。

  << scatter(x, y) >>

table:
  x: {label: 週の練習回数}
  y: {label: タイム（分）}

questions:
  - text: 計算せずに、散布図から判断しなさい。
    answers:
      direction:
        label: 相関
        choose:
          - はっきりした負の相関がある
          - 相関は弱いか、ない
          - はっきりした正の相関がある
  - text: 正しいものはどれですか。
    answers:
      statements:
        label: 正しい記述
        choose_all:
          - 練習が最も多い人が最も速い
          - 練習が最も少ない人が最も遅い
          - 自分より練習の少ない人より遅い人がいる
          - この図は、練習がタイムを変える原因であることを証明している
  - text: 最も速いタイム、最も遅いタイム、中央値を読み取りなさい。いずれも整数です。
    answers:
      fastest: {label: 最も速いタイム, unit: [分, min]}
      slowest: {label: 最も遅いタイム, unit: [分, min]}
      middle: {label: 中央値, unit: [分, min]}
