@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.capsule.Origin
@import dev.sepia.core.inspection.Inspection
@param Frame frame
@param Inspection inspection = null
@param String url = ""
!{Origin origin = inspection == null ? null : inspection.origin();}
@template.console.page(frame = frame, section = Section.CAPSULES, title = "Install from Git", lead = "Any OpenTofu or Terraform module will do. Nothing is applied before its plan is approved.", trail = @`<a href="${frame.url("/capsules")}">Capsules</a>`, content = @`
  <div class="narrow">
    @if(inspection != null)
      @template.console.install.waiting(frame = frame, inspection = inspection)
    @endif
    <div class="card">
      @template.form(csrf = frame.csrf(), action = frame.url("/install"), content = @`
        <label>Repository URL
          <input name="url" value="${frame.typed("url", url)}" placeholder="https://git.example.com/team/notes.git" inputmode="url" spellcheck="false" autocapitalize="none" required autofocus>
          <small>A clone URL, a module source, or the address of the repository's page.</small>
        </label>
        <div class="pair">
          <label>Branch, tag or commit
            <input name="ref" value="${frame.typed("ref", origin == null || origin.ref() == null ? "" : origin.ref().value())}" placeholder="The default branch" autocapitalize="none">
          </label>
          <label>Directory
            <input name="path" value="${frame.typed("path", origin == null || !origin.pathChosen() ? "" : origin.path().value())}" placeholder="The root" autocapitalize="none">
          </label>
        </div>
        <button>Read the module</button>
      `)
    </div>
  </div>
`)
