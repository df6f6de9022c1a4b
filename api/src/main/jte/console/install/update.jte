@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.capsule.Capsule
@import dev.sepia.core.inspection.Inspection
@import dev.sepia.core.source.GitRef
@import java.util.Set
@param Frame frame
@param Capsule capsule
@param Inspection inspection
@param Set<String> present
!{String path = "/capsules/" + capsule.id();}
!{GitRef ref = inspection.origin().ref();}
@template.console.page(frame = frame, section = Section.CAPSULES, title = "Update " + capsule.name(), lead = "A field that you leave empty stays as it is.", trail = @`
  <a href="${frame.url("/capsules")}">Capsules</a>
  <a href="${frame.url(path)}">${capsule.name()}</a>
`, content = @`
  <div class="narrow">
    @template.console.install.waiting(frame = frame, inspection = inspection)
    @template.form(csrf = frame.csrf(), action = frame.url(path + "/update/" + inspection.id()), content = @`
      <section class="card">
        <div class="filters">
          <label>Branch, tag or commit <input name="ref" value="${frame.typed("ref", ref == null ? "" : ref.value())}" placeholder="${capsule.origin().ref() == null ? "The default branch" : capsule.origin().ref().value()}" autocapitalize="none"></label>
          <button class="plain" formaction="${frame.url(path + "/update")}">Read its variables</button>
        </div>
      </section>
      @if(inspection.report() != null)
        @template.console.install.variables(frame = frame, report = inspection.report(), present = present, installing = false)
      @endif
      <button>Plan the update</button>
    `)
  </div>
`)
