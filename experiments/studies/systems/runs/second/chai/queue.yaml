version: 1
kernels:
- name: automaton
  source: |
    kernel void automaton(global const uint* symbols, global uint* states, int n) {
      uint each = n / get_global_size(0), first = get_global_id(0) * each, state = 0;
      for (uint i = first; i < first + each; ++i) state += symbols[(state + symbols[i]) % 1024];
      states[get_global_id(0)] = state;
    }
  arguments:
  - {read: 4*n, data: indices}
  - {write: 256, data: counts}
  - {int: n}
  range: [64]
  group: [1]
  sizes: [1024, 8192, 32768, 131072, 524288, 1048576]
buffers:
- {name: text0, size: 65536, output: false}
- {name: states0, size: 256, output: true}
- {name: text1, size: 65536, output: false}
- {name: states1, size: 256, output: true}
- {name: text2, size: 65536, output: false}
- {name: states2, size: 256, output: true}
- {name: text3, size: 65536, output: false}
- {name: states3, size: 256, output: true}
- {name: text4, size: 3276800, output: false}
- {name: states4, size: 256, output: true}
- {name: text5, size: 65536, output: false}
- {name: states5, size: 256, output: true}
- {name: text6, size: 65536, output: false}
- {name: states6, size: 256, output: true}
- {name: text7, size: 3276800, output: false}
- {name: states7, size: 256, output: true}
- {name: text8, size: 65536, output: false}
- {name: states8, size: 256, output: true}
- {name: text9, size: 3276800, output: false}
- {name: states9, size: 256, output: true}
- {name: text10, size: 65536, output: false}
- {name: states10, size: 256, output: true}
- {name: text11, size: 65536, output: false}
- {name: states11, size: 256, output: true}
- {name: text12, size: 65536, output: false}
- {name: states12, size: 256, output: true}
- {name: text13, size: 65536, output: false}
- {name: states13, size: 256, output: true}
- {name: text14, size: 65536, output: false}
- {name: states14, size: 256, output: true}
- {name: text15, size: 3276800, output: false}
- {name: states15, size: 256, output: true}
- {name: text16, size: 65536, output: false}
- {name: states16, size: 256, output: true}
- {name: text17, size: 65536, output: false}
- {name: states17, size: 256, output: true}
- {name: text18, size: 65536, output: false}
- {name: states18, size: 256, output: true}
- {name: text19, size: 3276800, output: false}
- {name: states19, size: 256, output: true}
- {name: text20, size: 3276800, output: false}
- {name: states20, size: 256, output: true}
- {name: text21, size: 65536, output: false}
- {name: states21, size: 256, output: true}
- {name: text22, size: 65536, output: false}
- {name: states22, size: 256, output: true}
- {name: text23, size: 65536, output: false}
- {name: states23, size: 256, output: true}
- {name: text24, size: 65536, output: false}
- {name: states24, size: 256, output: true}
- {name: text25, size: 65536, output: false}
- {name: states25, size: 256, output: true}
- {name: text26, size: 65536, output: false}
- {name: states26, size: 256, output: true}
- {name: text27, size: 3276800, output: false}
- {name: states27, size: 256, output: true}
- {name: text28, size: 65536, output: false}
- {name: states28, size: 256, output: true}
- {name: text29, size: 65536, output: false}
- {name: states29, size: 256, output: true}
- {name: text30, size: 65536, output: false}
- {name: states30, size: 256, output: true}
- {name: text31, size: 3276800, output: false}
- {name: states31, size: 256, output: true}
tasks:
- kernel: automaton
  problem_size: 16384
  reads: [text0]
  writes: [states0]
- kernel: automaton
  problem_size: 16384
  reads: [text1]
  writes: [states1]
- kernel: automaton
  problem_size: 16384
  reads: [text2]
  writes: [states2]
- kernel: automaton
  problem_size: 16384
  reads: [text3]
  writes: [states3]
- kernel: automaton
  problem_size: 819200
  reads: [text4]
  writes: [states4]
- kernel: automaton
  problem_size: 16384
  reads: [text5]
  writes: [states5]
- kernel: automaton
  problem_size: 16384
  reads: [text6]
  writes: [states6]
- kernel: automaton
  problem_size: 819200
  reads: [text7]
  writes: [states7]
- kernel: automaton
  problem_size: 16384
  reads: [text8]
  writes: [states8]
- kernel: automaton
  problem_size: 819200
  reads: [text9]
  writes: [states9]
- kernel: automaton
  problem_size: 16384
  reads: [text10]
  writes: [states10]
- kernel: automaton
  problem_size: 16384
  reads: [text11]
  writes: [states11]
- kernel: automaton
  problem_size: 16384
  reads: [text12]
  writes: [states12]
- kernel: automaton
  problem_size: 16384
  reads: [text13]
  writes: [states13]
- kernel: automaton
  problem_size: 16384
  reads: [text14]
  writes: [states14]
- kernel: automaton
  problem_size: 819200
  reads: [text15]
  writes: [states15]
- kernel: automaton
  problem_size: 16384
  reads: [text16]
  writes: [states16]
- kernel: automaton
  problem_size: 16384
  reads: [text17]
  writes: [states17]
- kernel: automaton
  problem_size: 16384
  reads: [text18]
  writes: [states18]
- kernel: automaton
  problem_size: 819200
  reads: [text19]
  writes: [states19]
- kernel: automaton
  problem_size: 819200
  reads: [text20]
  writes: [states20]
- kernel: automaton
  problem_size: 16384
  reads: [text21]
  writes: [states21]
- kernel: automaton
  problem_size: 16384
  reads: [text22]
  writes: [states22]
- kernel: automaton
  problem_size: 16384
  reads: [text23]
  writes: [states23]
- kernel: automaton
  problem_size: 16384
  reads: [text24]
  writes: [states24]
- kernel: automaton
  problem_size: 16384
  reads: [text25]
  writes: [states25]
- kernel: automaton
  problem_size: 16384
  reads: [text26]
  writes: [states26]
- kernel: automaton
  problem_size: 819200
  reads: [text27]
  writes: [states27]
- kernel: automaton
  problem_size: 16384
  reads: [text28]
  writes: [states28]
- kernel: automaton
  problem_size: 16384
  reads: [text29]
  writes: [states29]
- kernel: automaton
  problem_size: 16384
  reads: [text30]
  writes: [states30]
- kernel: automaton
  problem_size: 819200
  reads: [text31]
  writes: [states31]
