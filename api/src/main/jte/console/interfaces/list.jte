@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.interfaces.Interface
@import dev.sepia.core.interfaces.Owner
@import dev.sepia.core.storage.Page
@import java.util.Locale
@import java.util.Map
@param Frame frame
@param Page<Interface> page
@param Map<Owner, String> owners
@param boolean asking
@template.console.page(frame = frame, section = Section.TOOLS, title = "Tools",
    lead = asking ? "Choose the Interface behind the tool or app that is missing." : "What Capsules offer, and who may use it.", content = @`
  @template.console.tool.tabs(frame, asking ? "/why" : "/interfaces")
  @if(page.items().isEmpty())
    @template.ui.empty(title = "No Interfaces that you can see", content = @`
      <p>A Capsule declares its Interfaces when it is applied. A private one is shown to admins alone.</p>
    `)
  @else
    <table>
      <thead><tr><th>Interface</th><th>Owner</th><th>Status</th></tr></thead>
      <tbody>
        @for(Interface each : page.items())
          <tr>
            <td><a href="${frame.url((asking ? "/why?interface=" : "/interfaces/") + each.id())}">${each.name()}</a><small>${each.spec().type()}</small></td>
            <td>${owners.get(each.owner())}</td>
            <td>@template.ui.standing(each.status().phase().name().toLowerCase(Locale.ROOT))</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame, page)
`)
