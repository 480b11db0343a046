import {
  Accordion, AlertDialog, Checkbox, Collapsible, ContextMenu, Dialog, DropdownMenu, Form, HoverCard, Label, Popover, Progress, RadioGroup,
  Select, Slider, Switch, Tabs, Toast, ToggleGroup, Tooltip, unstable_OneTimePasswordField as Code,
} from "radix-ui";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import "./radix.css";
import { bug, countries, root } from "./shared.js";

function Dropdown({ label, names, onChange }) {
  return (
    <div>
      <Label.Root htmlFor={label}>{label}</Label.Root>
      <Select.Root name={label} onValueChange={onChange}>
        <Select.Trigger id={label}><Select.Value placeholder="Choose one" /><Select.Icon /></Select.Trigger>
        <Select.Portal>
          <Select.Content className="floating">
            <Select.Viewport>{names.map((n) => <Select.Item key={n} value={n}><Select.ItemText>{n}</Select.ItemText></Select.Item>)}</Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    </div>
  );
}

function Controls({ say }) {
  const [dark, setDark] = useState(true);
  return (
    <>
      <Form.Root onSubmit={(e) => (e.preventDefault(), say("Subscribed"))}>
        <Form.Field name="email">
          <Form.Label>Email</Form.Label>
          <Form.Control type="email" required={!bug("email-optional")} />
          <Form.Message match="valueMissing">Enter your email</Form.Message>
        </Form.Field>
        <Dropdown label="Country" names={countries} onChange={(v) => say(`Ships to ${bug("wrong-country") ? countries[0] : v}`)} />
        <Form.Submit>Subscribe</Form.Submit>
      </Form.Root>
      <label><Checkbox.Root className="box" checked={bug("checkbox-stuck") ? false : undefined} /> Accept terms</label>
      <div>
        <label htmlFor="dark">Dark mode</label>
        <Switch.Root id="dark" className="box" checked={dark} onCheckedChange={(on) => (setDark(on), bug("switch-springs-back") && setTimeout(setDark, 150, true))}><Switch.Thumb /></Switch.Root>
      </div>
      <RadioGroup.Root aria-label="Density" defaultValue="Roomy" onValueChange={(v) => say(`Density is ${v.toLowerCase()}`)}>
        {["Roomy", "Compact"].map((n) => <span key={n}><RadioGroup.Item id={n} value={n} className="box" /><label htmlFor={n}>{n}</label></span>)}
      </RadioGroup.Root>
      <Slider.Root className="slider" defaultValue={[50]} step={bug("slider-coarse") ? 25 : 1} onValueChange={([v]) => say(`Zoomed to ${v}`)}>
        <Slider.Track className="track" /><Slider.Thumb className="thumb" aria-label="Zoom" />
      </Slider.Root>
      <Code.Root aria-label="Verification code" onValueChange={(v) => say(`Code ${bug("code-reversed") ? [...v].reverse().join("") : v}`)}>
        {[0, 1, 2, 3].map((i) => <Code.Input key={i} className="digit" />)}
        <Code.HiddenInput />
      </Code.Root>
      <ToggleGroup.Root type="multiple" aria-label="Style">
        {["Bold", "Italic"].map((n) => <ToggleGroup.Item key={n} value={n}>{n}</ToggleGroup.Item>)}
      </ToggleGroup.Root>
      <Progress.Root aria-label="Upload" className="box" value={bug("progress-wrong") ? 6 : 60} />
    </>
  );
}

function Overlays({ say }) {
  const [toast, setToast] = useState(false);
  const [grid, setGrid] = useState(false);
  return (
    <>
      <Dialog.Root>
        <Dialog.Trigger>Edit profile</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay className="backdrop" />
          <Dialog.Content className="floating middle" aria-describedby={undefined}>
            <Dialog.Title>Your profile</Dialog.Title>
            <label>Nickname <input /></label>
            <Dropdown label="Role" names={["Viewer", "Editor"]} onChange={(v) => say(`Role is ${v.toLowerCase()}`)} />
            <Dialog.Close onClick={() => (bug("no-toast") ? say("Profile saved") : setToast(true))}>Save changes</Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <Toast.Provider duration={1500}>
        <Toast.Root className="floating" open={toast} onOpenChange={setToast}><Toast.Title>Profile saved</Toast.Title></Toast.Root>
        <Toast.Viewport className="corner" />
      </Toast.Provider>
      <AlertDialog.Root>
        <AlertDialog.Trigger>Close account</AlertDialog.Trigger>
        <AlertDialog.Portal>
          <AlertDialog.Overlay className="backdrop" />
          <AlertDialog.Content className="floating middle">
            <AlertDialog.Title>Are you sure?</AlertDialog.Title>
            <AlertDialog.Description>Your data will be erased.</AlertDialog.Description>
            <AlertDialog.Cancel onClick={() => bug("cancel-closes-account") && say("Account closed")}>Cancel</AlertDialog.Cancel>
            <AlertDialog.Action onClick={() => say("Account closed")}>Yes, close it</AlertDialog.Action>
          </AlertDialog.Content>
        </AlertDialog.Portal>
      </AlertDialog.Root>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>Options</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="floating">
            <DropdownMenu.CheckboxItem checked={grid} onCheckedChange={(on) => (setGrid(on), say(on ? "Grid is showing" : ""))}>Show grid</DropdownMenu.CheckboxItem>
            <DropdownMenu.Sub>
              <DropdownMenu.SubTrigger>Share</DropdownMenu.SubTrigger>
              <DropdownMenu.Portal>
                <DropdownMenu.SubContent className="floating"><DropdownMenu.Item onSelect={() => say("Shared by post")}>By post</DropdownMenu.Item></DropdownMenu.SubContent>
              </DropdownMenu.Portal>
            </DropdownMenu.Sub>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <ContextMenu.Root>
        <ContextMenu.Trigger>Budget.xlsx</ContextMenu.Trigger>
        <ContextMenu.Portal>
          <ContextMenu.Content className="floating"><ContextMenu.Item onSelect={() => say("Pinned the file")}>Pin</ContextMenu.Item></ContextMenu.Content>
        </ContextMenu.Portal>
      </ContextMenu.Root>
      <Popover.Root>
        <Popover.Trigger>Dimensions</Popover.Trigger>
        <Popover.Portal>
          <Popover.Content className="floating"><label>Width <input defaultValue="100" onChange={(e) => say(`${e.target.value} wide`)} /></label></Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <Tooltip.Provider>
        <Tooltip.Root>
          <Tooltip.Trigger>Sync</Tooltip.Trigger>
          <Tooltip.Portal><Tooltip.Content className="floating">Last run at noon</Tooltip.Content></Tooltip.Portal>
        </Tooltip.Root>
      </Tooltip.Provider>
      <HoverCard.Root>
        <HoverCard.Trigger href="#team" style={{ width: "fit-content" }}>Our team</HoverCard.Trigger>
        <HoverCard.Portal><HoverCard.Content className="floating">Twelve gardeners</HoverCard.Content></HoverCard.Portal>
      </HoverCard.Root>
    </>
  );
}

function Gallery() {
  const [said, say] = useState("Nothing yet");
  return (
    <>
      <p>{said}</p>
      <Controls say={say} />
      <Overlays say={say} />
      <Tabs.Root defaultValue="Account">
        <Tabs.List>{["Account", "Billing"].map((n) => <Tabs.Trigger key={n} value={n}>{n}</Tabs.Trigger>)}</Tabs.List>
        <Tabs.Content value="Account">Member since June</Tabs.Content>
        <Tabs.Content value="Billing">No invoices</Tabs.Content>
      </Tabs.Root>
      <Accordion.Root type="single" defaultValue="1" collapsible={!bug("never-collapses")}>
        <Accordion.Item value="1">
          <Accordion.Header><Accordion.Trigger>Is it free?</Accordion.Trigger></Accordion.Header>
          <Accordion.Content>Yes, for ever</Accordion.Content>
        </Accordion.Item>
      </Accordion.Root>
      <Collapsible.Root><Collapsible.Trigger>Advanced</Collapsible.Trigger><Collapsible.Content>Proxy settings</Collapsible.Content></Collapsible.Root>
    </>
  );
}

createRoot(root).render(<Gallery />);
