@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Action
@import dev.sepia.core.capsule.Capsule
@import dev.sepia.core.state.StateVersion
@import dev.sepia.core.storage.Page
@param Frame frame
@param Capsule capsule
@param Page<StateVersion> versions
@template.console.capsule.capsule(frame = frame, capsule = capsule, tab = "state", content = @`
  @if(versions.items().isEmpty())
    @template.ui.empty(title = "No state yet", content = @`<p>Each apply leaves a version of the state here.</p>`)
  @else
    <p class="quiet">A rollback plans the commit and variables of an earlier version against the state as it is now, for review.</p>
    <table>
      <thead><tr><th>Version</th><th>Kind</th><th>Recorded</th><th><span class="unseen">Actions</span></th></tr></thead>
      <tbody>
        @for(StateVersion version : versions.items())
          <tr>
            <td>
              @if(version.createdByRunId() == null)
                Version ${version.generation()}
              @else
                <a href="${frame.url("/runs/" + version.createdByRunId())}">Version ${version.generation()}</a>
              @endif
            </td>
            <td>${Words.label(version.kind())}</td>
            <td class="quiet">@template.ui.time(at = version.createdAt())</td>
            <td>
              <div class="actions">
                @if(version.id().equals(capsule.deployment().stateVersionId()))
                  <span class="badge good">Current</span>
                @elseif(version.kind() == StateVersion.Kind.APPLIED && capsule.isIdle() && frame.may(Action.PLAN))
                  @template.ui.button(frame = frame, path = "/capsules/" + capsule.id() + "/roll-back?to=" + version.id(), label = "Plan a rollback", kind = "plain small")
                @endif
              </div>
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame = frame, page = versions)
`)
