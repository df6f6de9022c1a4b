@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.settings.CredentialForm
@import dev.sepia.core.access.Action
@import dev.sepia.core.credential.ProviderConnection
@import dev.sepia.core.credential.Purpose
@import dev.sepia.core.storage.Page
@import java.util.Objects
@param Frame frame
@param Page<ProviderConnection> page
@template.console.settings.frame(frame = frame, current = "Credentials", lead = "For providers, private Git and registries. Values are sealed, and cannot be read back.", actions = @`
  @if(frame.may(Action.ADMINISTER))
    <details class="menu wide">
      <summary>Add a credential</summary>
      <div>
        @for(CredentialForm form : CredentialForm.ALL)
          <a href="${frame.url("/settings/credentials/new/" + form.key())}">${form.title()}</a>
        @endfor
      </div>
    </details>
  @endif
`, content = @`
  @if(page.items().isEmpty())
    @template.ui.empty(title = "No credentials", content = @`<p>A module that creates cloud resources, or lives in a private repository, needs one. An admin adds it.</p>`)
  @else
    <table>
      <thead><tr><th>Credential</th><th>Holds</th><th>Updated</th><th><span class="unseen">Actions</span></th></tr></thead>
      <tbody>
        @for(ProviderConnection stored : page.items())
          !{String path = "/settings/credentials/" + stored.id();}
          !{Purpose purpose = stored.purpose();}
          !{boolean revoked = stored.status() == ProviderConnection.Status.REVOKED;}
          <tr>
            <td>${stored.displayName()}<small>${purpose.scope() != null ? purpose.scope().value() : Objects.requireNonNullElse(purpose.provider(), "Any provider")}</small></td>
            <td>@if(!revoked)<code>${String.join(", ", stored.contents().envNames())}</code>@endif</td>
            <td data-label="Updated">@template.ui.time(stored.updatedAt())</td>
            <td>
              <div class="actions unbroken">
                @if(revoked)
                  @template.ui.standing("revoked")
                @elseif(frame.may(Action.ADMINISTER))
                  <a class="button plain small" href="${frame.url(path + "/replace/" + CredentialForm.fitting(purpose).getFirst().key())}">Replace</a>
                  @template.ui.button(frame = frame, path = path + "/revoke", label = "Revoke", kind = "danger small", confirm = "Delete the values of " + stored.displayName() + " for good? Capsules that use it will refuse to plan.")
                @endif
              </div>
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame, page)
`)
