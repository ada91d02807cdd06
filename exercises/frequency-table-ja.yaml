based_on: frequency-table
language: ja
title: スマートフォンの使用時間と度数分布表
text: |
  << sum(f) >> 人の学生に、昨日スマートフォンを何時間使ったかを尋ねました。各階級は、左の値以上、右の値未満です。

table:
  hours: {label: 階級（時間）}
  m: {label: 階級値}
  f: {label: 度数（人）}

questions:
  - text: 各階級の相対度数を小数で求めなさい。
    answers:
      relative:
        label: 相対度数
        mistakes:
          as_percentage: {say: それは百分率です。相対度数の合計は 1 になります。}
  - text: 使用時間が 6 時間未満の学生は何人ですか。
    answers:
      below:
        label: 累積度数
        unit: 人
        mistakes:
          one_interval: {say: 1 つの階級だけを数えています。それより下の階級の度数も足しましょう。}
  - text: 階級値を使って平均値を求めなさい。
    answers:
      estimate:
        label: 平均値
        unit: [時間, h]
        mistakes:
          unweighted: {say: それは階級値の平均です。階級値に度数を掛けてから足しましょう。}
          by_intervals: {say: 階級の数で割っています。学生の人数で割りましょう。}
