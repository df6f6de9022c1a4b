@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.api.console.inbox.Inbox
@import dev.sepia.core.access.Action
@param Frame frame
@param String tab
@param Inbox inbox
@param MemberNames names
@template.console.page(frame = frame, section = Section.INBOX, title = "Inbox", lead = "Nothing here goes ahead until a person decides.", content = @`
  <nav class="tabs" aria-label="Kinds">
    @template.ui.tab(frame.url("/inbox"), "All", tab.isEmpty())
    @template.ui.tab(frame.url("/inbox/calls"), "Calls", tab.equals("/calls"))
    @template.ui.tab(frame.url("/inbox/plans"), "Plans", tab.equals("/plans"))
    @if(frame.may(Action.ADMINISTER))
      @template.ui.tab(frame.url("/inbox/tools"), "Tools", tab.equals("/tools"))
      @template.ui.tab(frame.url("/inbox/rejected"), "Rejected", tab.equals("/rejected"))
    @endif
  </nav>
  @if(inbox.size() == 0 && tab.equals("/rejected"))
    @template.ui.empty(title = "No tool is rejected", content = @`<p>A rejected definition stays here, where an admin can still approve it.</p>`)
  @elseif(inbox.size() == 0)
    @template.ui.empty(title = tab.isEmpty() ? "Nothing is waiting" : "No " + tab.substring(1) + " are waiting", content = @`<p>Plans to approve, tools that have changed and calls that need confirmation come to the inbox.</p>`)
  @endif
  @if(!inbox.calls().items().isEmpty())
    <h2>Calls to confirm</h2>
    <table class="even">
      <thead><tr><th>Tool</th><th>Caller</th><th>Expires</th></tr></thead>
      <tbody>
        @for(var call : inbox.calls().items())
          <tr>
            <td><a href="${frame.url("/inbox/calls/" + call.id())}">${Words.visible(call.tool())}</a><small>${call.server()}</small></td>
            <td data-label="By">${names.of(call.principalId())}</td>
            <td data-label="Expires">@template.ui.time(call.expiresAt())</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.console.inbox.more(frame, inbox.calls(), "/inbox/calls")
  @endif
  @if(!inbox.plans().items().isEmpty())
    <h2>Plans to approve</h2>
    <table class="even">
      <thead><tr><th>Capsule</th><th>Changes</th><th>Planned</th></tr></thead>
      <tbody>
        @for(var report : inbox.plans().items())
          <tr>
            <td><a href="${frame.url("/runs/" + report.run().id())}">${report.context().capsuleName()}</a><small>${Words.label(report.run().type())} by ${names.of(report.run().createdBy())}</small></td>
            <td>
              @if(report.plan() != null)
                @template.console.run.counts(report.plan().effect().summary())
                @if(report.plan().effect().destructive())<span class="badge bad">Destructive</span>@endif
              @endif
            </td>
            <td data-label="Planned">@template.ui.time(report.run().createdAt())</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.console.inbox.more(frame, inbox.plans(), "/inbox/plans")
  @endif
  @if(!inbox.tools().items().isEmpty())
    <h2>${tab.equals("/rejected") ? "Rejected tools" : "Tools to review"}</h2>
    <table class="even">
      <thead><tr><th>Tool</th><th>Change</th><th>Seen</th></tr></thead>
      <tbody>
        @for(var review : inbox.tools().items())
          <tr>
            <td><a href="${frame.url("/inbox/tools/" + review.id())}">${Words.visible(review.tool())}</a><small>${review.server()}</small></td>
            <td>
              ${review.previousId() == null ? "New" : "Changed"}
              @if(review.external())
                <span class="badge idle">External server</span>
              @elseif(review.runId() == null)
                <span class="badge warn">No Run explains it</span>
              @else
                <span class="badge idle">Came with a Run</span>
              @endif
            </td>
            <td data-label="Seen">@template.ui.time(review.firstSeenAt())</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.console.inbox.more(frame, inbox.tools(), tab.equals("/rejected") ? "/inbox/rejected" : "/inbox/tools")
  @endif
`)
