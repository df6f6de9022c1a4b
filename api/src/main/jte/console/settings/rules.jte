@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Words
@import dev.sepia.api.console.settings.RuleRow
@import dev.sepia.core.access.Action
@import dev.sepia.core.json.WireEnum
@import java.util.List
@param Frame frame
@param List<RuleRow> rules
@param WireEnum[] results
@param String example
@param boolean ordered
!{int rows = rules.size() + (frame.may(Action.OWN) ? 1 : 0);}
@if(rows == 0)
  @template.ui.empty(title = "No rules", content = @`<p>An owner can add some.</p>`)
@endif
@for(int row = 0; row < rows; row++)
  !{boolean added = row == rules.size();}
  !{RuleRow rule = added ? RuleRow.BLANK : rules.get(row);}
  <fieldset class="card rule">
    <legend>${added ? "New rule" : "Rule " + (row + 1)}</legend>
    <div class="filters">
      <label>Name <input name="name${row}" value="${rule.name()}" autocomplete="off"></label>
      <label>Result
        <select name="result${row}">
          <option value="">Choose…</option>
          @for(WireEnum result : results)
            <option value="${result.wireName()}" selected="${result.wireName().equals(rule.result())}">${Words.label(result)}</option>
          @endfor
        </select>
      </label>
      <label class="broad">Message <span class="note">(optional)</span> <input name="message${row}" value="${rule.message()}" autocomplete="off"></label>
      @if(ordered)
        <label class="slim">Position <input name="position${row}" type="number" min="1" value="${row + 1}"></label>
      @endif
    </div>
    <label>When <textarea class="growing" name="when${row}" rows="2" placeholder="Such as ${example}" spellcheck="false">${rule.when()}</textarea></label>
    @if(!added && frame.may(Action.OWN))
      <label><input type="checkbox" name="remove${row}">Remove this rule</label>
    @endif
  </fieldset>
@endfor
