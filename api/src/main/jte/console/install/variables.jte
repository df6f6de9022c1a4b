@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.install.VariableField
@import dev.sepia.core.inspection.ModuleReport
@import java.util.List
@import java.util.Set
@param Frame frame
@param ModuleReport report
@param Set<String> present
@param boolean installing
!{List<VariableField> fields = VariableField.of(report);}
<section class="card">
  <h2>Variables</h2>
  @if(fields.isEmpty())
    <p class="quiet">The module asks for none.</p>
  @endif
  @for(VariableField field : fields)
    @if(!field.isAdvanced())
      @template.console.install.variable(frame = frame, field = field, present = present.contains(field.variable().name()), required = installing && report.needsTyping(field.variable()))
    @endif
  @endfor
  @for(String name : VariableField.undeclared(report, present))
    <label class="quiet"><input type="checkbox" name="${VariableField.RESET}" value="${name}" checked="${frame.ticked(VariableField.RESET, name)}">Remove <code>${name}</code>, which the module does not declare</label>
  @endfor
  @if(fields.stream().anyMatch(VariableField::isAdvanced))
    <details>
      <summary>More variables</summary>
      @for(VariableField field : fields)
        @if(field.isAdvanced())
          @template.console.install.variable(frame = frame, field = field, present = present.contains(field.variable().name()), required = false)
        @endif
      @endfor
    </details>
  @endif
</section>
