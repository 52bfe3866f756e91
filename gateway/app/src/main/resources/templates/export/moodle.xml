<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/Stepgrad: {category}</text></category>
  </question>
  {#for question in questions}
  <question type="cloze">
    <name><text>{title}, variant {question.number}</text></name>
    <questiontext format="html"><text>{question.html}</text></questiontext>
    <generalfeedback format="html"><text></text></generalfeedback>
    <penalty>0.3333333</penalty>
    <hidden>0</hidden>
  </question>
  {/for}
</quiz>
