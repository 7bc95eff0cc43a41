title: '<img src=x onerror="document.title=1"><b>title</b>'
description: '<script>document.title=1</script><b>description</b>'
disclaimer: '</style><b>disclaimer</b>'
version: '<b>version</b>'
facts:
  pick:
    type: choice
    choices: {'"><b>a</b>': '<b>choice</b>', b: Other}
    ask: '<b>ask</b> Which?'
    section: '<b>section</b>'
  word: {type: text, label: '<b>label</b>', help: '<b>help</b>', cost: 5}
rules:
  fine:
    value: 'pick != "b" and word != "x"'
    label: '<b>rule</b>'
    say: '<b>say</b> {word}'
    next_steps: '<a href="javascript:1"><b>next</b></a> https://example.org/"><b>x</b>'
goal: fine
