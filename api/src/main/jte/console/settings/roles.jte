@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Action
@import dev.sepia.core.access.Role
@param Frame frame
@param String chosen
@for(Role role : Role.values())
  @if(frame.may(Action.managing(role)))
    <option value="${role.name()}" selected="${role.name().equals(chosen)}">${Words.label(role)}</option>
  @endif
@endfor
