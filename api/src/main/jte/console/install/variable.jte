@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.install.VariableField
@import dev.sepia.core.inspection.ModuleReport
@param Frame frame
@param VariableField field
@param boolean present
@param boolean required
!{ModuleReport.Variable variable = field.variable();}
!{String placeholder = present ? "Keeps its value" : field.placeholder();}
<label>${field.label()}
  <span class="note">${variable.type()}${variable.sensitive() ? ", secret" : ""}${required ? ", required" : ""}</span>
  @if(variable.type().equals("bool"))
    <select name="${field.name()}" required="${required}">
      <option value="">${present || placeholder.isEmpty() ? placeholder : "Default: " + placeholder}</option>
      <option selected="${frame.typed(field.name()).equals("true")}">true</option>
      <option selected="${frame.typed(field.name()).equals("false")}">false</option>
    </select>
  @else
    <%-- An input would drop the line breaks of a pasted key. A secret is never sent back. --%>
    <textarea class="value ${variable.sensitive() ? "secret" : ""}" name="${field.name()}" rows="1" placeholder="${placeholder}" required="${required}" autocomplete="off" autocapitalize="none" spellcheck="false">${variable.sensitive() ? "" : frame.typed(field.name())}</textarea>
  @endif
  @if(!field.help().isEmpty())
    <small>${field.help()}</small>
  @endif
</label>
@if(present && !variable.required())
  <label class="quiet reset"><input type="checkbox" name="${VariableField.RESET}" value="${variable.name()}" checked="${frame.ticked(VariableField.RESET, variable.name())}">Go back to the default</label>
@endif
