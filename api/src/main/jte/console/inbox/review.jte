@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Literal
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.gateway.review.ToolReview
@import dev.sepia.gateway.review.ToolReviews
@import java.util.List
@param Frame frame
@param ToolReviews.Details details
@param MemberNames names
@param List<ToolReview> waiting
!{ToolReview review = details.review();}
!{String path = "/inbox/tools/" + review.id();}
@template.console.page(frame = frame, section = Section.INBOX, title = Words.visible(review.tool()),
    lead = (review.previousId() == null ? "A new tool of " : "A changed tool of ") + review.server() + ", seen " + Words.relative(review.firstSeenAt()) + ".",
    trail = @`<a href="${frame.url("/inbox")}">Inbox</a>`, actions = @`
  @template.ui.standing(review.status().wireName())
  @if(review.status() != ToolReview.Status.HELD && !waiting.isEmpty())
    <a class="button" href="${frame.url("/inbox/tools/" + waiting.getFirst().id())}">Review the next tool</a>
  @endif
`, content = @`
  @if(review.external())
    <p class="notice"><strong>From an external server.</strong> Sepia does not deploy it, so each new or changed tool is reviewed.</p>
  @elseif(details.explainedBy() == null)
    <p class="notice"><strong>No Run explains this.</strong> Sepia deployed nothing behind this server since it was last listed.</p>
  @else
    <section class="card">
      <h2>The Run that explains it</h2>
      @template.console.inbox.deployment(frame, details.explainedBy())
    </section>
  @endif
  <section class="card">
    <h2>${review.previousId() == null ? "What it declares" : "What changed"}</h2>
    <p class="quiet">Agents follow what a description says. Read it as instructions to them. Invisible characters are spelled out.</p>
    @for(var change : details.changes())
      <div class="diff">
        <header>${Words.visible(change.path())}</header>
        @if(change.before() != null)<del>${Literal.value(change.before())}</del>@endif
        @if(change.after() != null)<ins>${Literal.value(change.after())}</ins>@endif
      </div>
    @endfor
    <details>
      <summary>The whole definition</summary>
      <pre>${Literal.json(details.definition())}</pre>
    </details>
  </section>
  <div class="actions">
    @if(review.status() == ToolReview.Status.HELD || review.status() == ToolReview.Status.REJECTED)
      @template.ui.button(frame = frame, path = path + "/approve", label = "Approve", kind = "")
    @endif
    @if(review.status() != ToolReview.Status.REJECTED)
      @template.ui.button(frame = frame, path = path + "/reject", label = "Reject", kind = "danger")
    @endif
    @if(review.decidedAt() != null && review.decidedBy() != null)
      <span class="quiet">${Words.label(review.status())} by ${names.of(review.decidedBy())} @template.ui.time(review.decidedAt())</span>
    @elseif(review.status() == ToolReview.Status.HELD)
      <span class="quiet">Agents cannot see or call it until you approve.</span>
    @endif
  </div>
`)
