@import dev.sepia.api.console.Frame
@import dev.sepia.core.access.Action
@import dev.sepia.core.apply.Recovery
@import dev.sepia.core.run.Run
@import dev.sepia.core.supervision.Remedies
@param Frame frame
@param Run run
@param Recovery recovery
@param Remedies remedies
!{boolean mayImport = remedies.canRecover() && frame.may(Action.ADMINISTER);}
<section class="card decision">
  <h2>Recovery</h2>
  <p>${run.type().isApply() ? "This apply" : "The apply before this plan"} was cut off, and the state may lack these resources. Unless they are imported, the next apply creates them a second time.</p>
  @template.form(csrf = frame.csrf(), action = frame.url("/runs/" + run.id() + "/recover"), content = @`
    @for(Recovery.Unrecorded resource : recovery.unrecorded())
      <label><code>${resource.address()}</code> <span class="badge warn">exists</span>
        <input name="import:${resource.address()}" value="${resource.id()}" readonly="${!mayImport}" placeholder="Its id">
      </label>
    @endfor
    @for(Recovery.InFlight resource : recovery.inFlight())
      <label><code>${resource.address()}</code> <span class="badge">may exist</span>
        <input name="import:${resource.address()}" hidden="${!mayImport}" placeholder="Its id, if you find it">
      </label>
    @endfor
    @if(mayImport)
      <p class="quiet">Some types are imported by another id than they report, so check the provider's manual. An empty field imports nothing.</p>
      <button>Plan the imports</button>
    @elseif(!run.type().isApply())
      <p class="quiet">${run.failedForItsImports() ? "A retry would get the same ids. An admin corrects them, or leaves a resource out," : "The changes below say which of them this plan imports. An admin chooses that"} on the page of <a href="${frame.url("/capsules/" + run.capsuleId() + "/runs")}">the unfinished apply</a>.</p>
    @endif
  `)
</section>
