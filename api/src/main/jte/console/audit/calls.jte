@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Action
@import dev.sepia.core.storage.Page
@import dev.sepia.gateway.call.Call
@param Frame frame
@param Page<Call> page
@param MemberNames names
@template.console.page(frame = frame, section = Section.AUDIT, title = "Audit",
    lead = (frame.may(Action.ADMINISTER) ? "Everyone's" : "Your") + " tool calls, newest first. Arguments and results are not kept.", content = @`
  @template.console.audit.tabs(frame, true)
  @if(page.items().isEmpty())
    @template.ui.empty(title = "No calls yet", content = @`<p>Each call through the gateway is recorded here, whether it ran or was refused.</p>`)
  @else
    <table>
      <thead><tr><th>Tool</th><th>Caller</th><th>Decision</th><th>Outcome</th><th>When</th></tr></thead>
      <tbody>
        @for(Call call : page.items())
          <tr>
            <td><a href="${frame.url("/audit/calls/" + call.id())}">${Words.visible(call.tool())}</a><small>${call.server()}</small></td>
            <td data-label="By">${names.of(call.principalId())}</td>
            <td>@if(call.decision() != null)@template.ui.standing(call.decision().wireName())@endif</td>
            <td>@template.ui.standing(call.outcome().wireName())</td>
            <td>@template.ui.time(call.startedAt())</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame, page)
`)
