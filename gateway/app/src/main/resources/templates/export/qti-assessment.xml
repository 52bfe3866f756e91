<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{ident}" title="{title}">
    <section ident="root_section">
      {#for item in items}
      <item ident="{ident}_{item_count}" title="{item.title}">
        <itemmetadata><qtimetadata>
          <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{#if item.choices.isEmpty}numerical_question{#else}multiple_choice_question{/if}</fieldentry></qtimetadatafield>
          <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>1.0</fieldentry></qtimetadatafield>
        </qtimetadata></itemmetadata>
        <presentation>
          <material><mattext texttype="text/html">{item.html}</mattext></material>
          {#if item.choices.isEmpty}
          <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
          {#else}
          <response_lid ident="response1" rcardinality="Single"><render_choice>
            {#for choice in item.choices}
            <response_label ident="choice{choice_count}"><material><mattext texttype="text/plain">{choice.text}</mattext></material></response_label>
            {/for}
          </render_choice></response_lid>
          {/if}
        </presentation>
        <resprocessing>
          <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          <respcondition continue="No">
            <conditionvar>
              {#if item.choices.isEmpty}
              <or>
                <varequal respident="response1">{item.window.centre}</varequal>
                <and><vargte respident="response1">{item.window.low}</vargte><varlte respident="response1">{item.window.high}</varlte></and>
              </or>
              {#else}
              {#for choice in item.choices}{#if choice.right}<varequal respident="response1">choice{choice_count}</varequal>{/if}{/for}
              {/if}
            </conditionvar>
            <setvar action="Set" varname="SCORE">100</setvar>
          </respcondition>
        </resprocessing>
      </item>
      {/for}
    </section>
  </assessment>
</questestinterop>
