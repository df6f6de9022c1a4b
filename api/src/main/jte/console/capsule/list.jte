@import dev.sepia.api.console.Frame
@import dev.sepia.core.capsule.Capsule
@import dev.sepia.core.source.SnapshotId
@import dev.sepia.core.storage.Page
@import java.util.Map
@param Frame frame
@param Page<Capsule> capsules
@param Map<SnapshotId, String> commits
@template.console.capsule.section(frame = frame, runs = false, content = @`
  <form class="filters" method="get">
    <label>Exact name <input type="search" name="name" value="${frame.typed("name")}"></label>
    <label>Show
      <select name="destroyed">
        <option value="false">Present Capsules</option>
        <option value="true" selected="${frame.typed("destroyed").equals("true")}">Destroyed ones too</option>
      </select>
    </label>
    <button class="plain">Filter</button>
  </form>
  @if(capsules.items().isEmpty() && !frame.typed("name").isBlank())
    @template.ui.empty(title = "No Capsule has this name", content = @`<p>Give the whole name, or <a href="${frame.url("/capsules")}">show them all</a>.</p>`)
  @elseif(capsules.items().isEmpty())
    @template.ui.empty(title = "Nothing is installed", content = @`
      <p>A Capsule is an OpenTofu module from Git. Sepia plans it, shows what would change, and applies what you approve.</p>
    `)
  @else
    <table>
      <thead><tr><th>Capsule</th><th>Status</th><th>Environment</th><th>Revision</th><th>Installed</th></tr></thead>
      <tbody>
        @for(Capsule capsule : capsules.items())
          <tr>
            <td>
              <a href="${frame.url("/capsules/" + capsule.id())}">${capsule.name()}</a>
              @for(String reason : capsule.deployment().staleness().reasons().values())
                <small>@template.console.capsule.reason(frame = frame, reason = reason)</small>
              @endfor
            </td>
            <td>@template.console.capsule.badge(capsule = capsule)</td>
            <td>${capsule.environment()}</td>
            <td>@template.console.capsule.revision(capsule = capsule, commits = commits)</td>
            <td class="quiet">@template.ui.time(at = capsule.createdAt())</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame = frame, page = capsules)
`)
