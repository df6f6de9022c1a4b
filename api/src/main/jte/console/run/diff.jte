@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Words
@import dev.sepia.api.console.run.DiffEntry
@import dev.sepia.api.console.run.DiffPage
@import dev.sepia.core.run.Run
@import dev.sepia.core.run.RunType
@param Frame frame
@param Run run
@param DiffPage diff
!{boolean drift = run.type() == RunType.DRIFT_CHECK;}
<section class="card" id="changes">
  <header>
    <h2>${drift ? "Drift" : "Changes"}</h2>
    @if(diff.total() > 0)
      <a class="quiet" href="${frame.url("/runs/" + run.id() + "/diff.json")}">As JSON</a>
    @endif
  </header>
  @if(diff.total() == 0)
    <p class="quiet">${drift ? "No drift: everything is as Sepia left it." : "No resource or Output changes."}</p>
  @elseif(drift)
    <p class="quiet">This happened outside Sepia, and the check changed nothing. To repair it, plan an update of <a href="${frame.url("/capsules/" + run.capsuleId())}">the Capsule</a>.</p>
  @endif
  @for(DiffEntry entry : diff.entries())
    <details class="change" open="${run.isOnOffer() || drift}">
      <summary><code>${entry.name()}</code> <span class="badge ${entry.tone()}">${drift ? entry.effectAsDrift() : entry.effect()}</span></summary>
      @template.console.run.lines(lines = entry.lines())
      @if(entry.omitted() > 0)
        <p class="notice">${Words.count(entry.omitted(), "more attribute")} would not fit here. The JSON has them all.</p>
      @endif
    </details>
  @endfor
  @if(diff.entries().size() < diff.total())
    <nav class="pager actions" aria-label="Pages of changes">
      <span class="quiet">${diff.from() + 1} to ${diff.next()} of ${diff.total()}</span>
      @if(diff.from() > 0)
        <a class="button plain" href="?from=0#changes">First changes</a>
      @endif
      @if(diff.next() < diff.total())
        <a class="button plain" href="?from=${diff.next()}#changes">Next changes</a>
      @endif
    </nav>
  @endif
</section>
