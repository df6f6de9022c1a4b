@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.core.credential.ProviderConnection
@import dev.sepia.core.inspection.Inspection
@import dev.sepia.core.inspection.ModuleReport
@import dev.sepia.core.source.ModulePath
@import dev.sepia.core.storage.Page
@import java.util.List
@import java.util.Set
@import java.util.stream.Collectors
@param Frame frame
@param Inspection inspection
@param String url
@param String name
@param Page<ProviderConnection> credentials
!{ModuleReport report = inspection.report();}
!{List<ProviderConnection> usable = credentials.items().stream().filter(found -> found.status() != ProviderConnection.Status.REVOKED).toList();}
@template.console.page(frame = frame, section = Section.CAPSULES, title = "Install from Git", trail = @`<a href="${frame.url("/capsules")}">Capsules</a>`, content = @`
  <div class="narrow">
    @template.form(csrf = frame.csrf(), action = frame.url("/install/" + inspection.id()), content = @`
      <section class="card">
        <dl class="facts">
          <dt>Repository</dt><dd><code>${url}${report.path().equals(ModulePath.ROOT) ? "" : "//" + report.path().value()}</code></dd>
          <dt>Revision</dt><dd>@template.console.run.revision(ref = inspection.origin().ref(), commit = report.commit())</dd>
          @if(!report.providers().isEmpty())
            <dt>Providers</dt><dd>${report.providers().stream().map(provider -> Words.provider(provider.source())).collect(Collectors.joining(", "))}</dd>
          @endif
        </dl>
        <div class="pair">
          <label>Capsule name <input name="name" value="${frame.typed("name", name)}" maxlength="64" autocomplete="off" autocapitalize="none" required autofocus></label>
          <label>Environment <input name="environment" value="${frame.typed("environment")}" placeholder="production" autocapitalize="none"></label>
        </div>
      </section>
      @template.console.install.variables(frame = frame, report = report, present = Set.of(), installing = true)
      @template.console.install.offers(frame = frame, report = report)
      @if(!usable.isEmpty())
        <section class="card">
          <h2>Credentials</h2>
          <p class="quiet">The module's code can read those that you give it, and it runs as soon as it is planned.${credentials.nextCursor() == null ? "" : " There are more than these: sepia install --credential takes any."}</p>
          @for(ProviderConnection credential : usable)
            <label><input type="checkbox" name="credential" value="${credential.id().value()}" checked="${frame.ticked("credential", credential.id().value())}">${credential.displayName()}</label>
          @endfor
        </section>
      @endif
      <details class="card">
        <summary>Advanced</summary>
        <label><input type="checkbox" name="startEmpty" checked="${frame.ticked("startEmpty", "on")}">Start from no state, although the module declares a backend</label>
        @if(frame.seat().caller().operator())
          <label>Runner profile
            <select name="runnerProfile">
              <option value="SANDBOX">Sandbox</option>
              <option value="SANDBOX_OPEN" selected="${frame.ticked("runnerProfile", "SANDBOX_OPEN")}">Sandbox with the worker's network</option>
              <option value="HOST" selected="${frame.ticked("runnerProfile", "HOST")}">The worker's machine, with no sandbox</option>
            </select>
          </label>
        @endif
      </details>
      <button>Plan the install</button>
    `)
    <p class="quiet aside">
      For a variables file, another Capsule's Outputs or an InstallConfig, use <code>sepia install</code> with <code>--var-file</code>, <code>--from</code> or <code>--config</code>.
      To take over resources that exist, use <code>sepia state import</code> before the first apply.
    </p>
  </div>
`)
