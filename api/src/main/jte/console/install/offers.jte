@import dev.sepia.api.console.Frame
@import dev.sepia.core.binding.Delivery
@import dev.sepia.core.inspection.ModuleReport
@import dev.sepia.core.inspection.Proposals
@import dev.sepia.core.manifest.Problem
@import java.util.List
@param Frame frame
@param ModuleReport report
!{Proposals proposals = report.proposals();}
!{List<String> outputs = report.outputs().stream().filter(output -> !output.sensitive()).map(output -> output.name()).toList();}
@if(report.manifest() != null && !report.manifest().problems().isEmpty())
  <section class="card">
    <h2>The repository's manifest has problems</h2>
    <ul>
      @for(Problem problem : report.manifest().problems())
        <li><code>${problem.path()}</code> ${problem.message()}</li>
      @endfor
    </ul>
    <label><input type="checkbox" name="ignoreManifest" checked="${!frame.typed("ignoreManifest").isEmpty()}" required>Ignore it, and install a plain module</label>
  </section>
@endif
@if(proposals == null)
  <p class="quiet">The repository's manifest says what this app offers. The plan shows who would gain access.</p>
@elseif(!outputs.isEmpty())
  <section class="card">
    <h2>What it offers</h2>
    <p class="quiet">The module does not say, so check these. You alone get the use of them, until an admin grants it to others.</p>
    @template.console.install.choice(frame = frame, name = "launcherOutput", label = "A web page, at the Output", proposed = proposals.launcherOutput(), others = outputs, none = "No page")
    @template.console.install.choice(frame = frame, name = "endpointOutput", label = "An MCP server, at the Output", proposed = proposals.endpointOutput(), others = outputs, none = "No server")
    @template.console.install.choice(frame = frame, name = "delivery", label = "Tokens for that server", proposed = proposals.delivery(), others = List.of(Delivery.NONE, Delivery.OAUTH2))
    @if(!proposals.endpointOutput().isEmpty())
      @template.console.install.choice(frame = frame, name = "issuerVariable", label = "Give Sepia's issuer URL to the variable", proposed = proposals.issuerVariable(), none = "No variable")
      @template.console.install.choice(frame = frame, name = "ownershipProofVariable", label = "Give the ownership proof to the variable", proposed = proposals.ownershipProofVariable(), none = "No variable")
    @endif
  </section>
@endif
