@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Literal
@import dev.sepia.api.console.MemberNames
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.audit.Activity
@import dev.sepia.core.storage.Page
@param Frame frame
@param Page<Activity> page
@param MemberNames names
@template.console.page(frame = frame, section = Section.AUDIT, title = "Audit", lead = "Who did what in this Workspace, newest first.", content = @`
  @template.console.audit.tabs(frame, false)
  <form class="filters narrow">
    <label>About one record <input name="target" value="${frame.typed("target")}" placeholder="Its id"></label>
    <button class="plain">Filter</button>
  </form>
  @if(page.items().isEmpty())
    @template.ui.empty(title = "No events", content = @`<p>Nothing in this Workspace's trail is about that id.</p>`)
  @else
    <table class="events">
      <thead><tr><th>Event</th><th>Record</th><th>By</th><th>When</th></tr></thead>
      <tbody>
        @for(Activity row : page.items())
          <tr class="${row.actor() == null ? "routine" : null}">
            <td>
              @if(row.event().details().isEmpty())
                <span class="bare">${row.event().action()}</span>
              @else
                <details><summary>${row.event().action()} <small>${row.gist()}</small></summary><pre>${Literal.json(row.event().details())}</pre></details>
              @endif
            </td>
            <td><a href="${frame.url(row.targetPath())}"><code>${row.event().targetId()}</code></a></td>
            <td data-label="By">${names.of(row.actor())}</td>
            <td>@template.ui.time(row.event().createdAt())</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame, page)
`)
