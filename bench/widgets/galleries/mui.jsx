import {
  Accordion, AccordionDetails, AccordionSummary, Alert, Autocomplete, Button, Checkbox, Chip, Dialog, DialogActions, DialogContent,
  DialogTitle, Drawer, FormControl, FormControlLabel, FormLabel, InputLabel, Menu, MenuItem, Pagination, Radio, RadioGroup, Rating,
  Select, Slider, Snackbar, Stack, Switch, Tab, Table, TableBody, TableCell, TableHead, TableRow, TableSortLabel, Tabs, TextField,
  ToggleButton, ToggleButtonGroup, Tooltip, Typography,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { bug, countries, plants, root } from "./shared.js";

function Fields() {
  const [name, setName] = useState("");
  const [notes, setNotes] = useState("");
  const [sent, setSent] = useState(false);
  const [day, setDay] = useState(null);
  const missing = sent && !name;
  const misplaced = bug("error-on-wrong-field");
  return (
    <>
      <TextField label="Name" required value={name} onChange={(e) => setName(e.target.value)} error={missing && !misplaced} helperText={missing && !misplaced ? "Name is required" : "As on your card"} />
      <TextField label="Notes" multiline minRows={2} value={notes} onChange={(e) => setNotes(e.target.value)} error={missing && misplaced} helperText={missing && misplaced ? "Name is required" : ""} />
      <Button onClick={() => setSent(true)}>Send</Button>
      {sent && name && <Typography>Sent for {name}: {bug("notes-lost") ? "" : notes}</Typography>}
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Delivery day" value={day} onChange={setDay} />
      </LocalizationProvider>
      {day?.isValid() && <Typography>Arrives {day.add(bug("day-off-by-one") ? -1 : 0, "day").format("D MMMM YYYY")}</Typography>}
    </>
  );
}

function Choices() {
  const [size, setSize] = useState("Small");
  const [toppings, setToppings] = useState(["Ham"]);
  const [country, setCountry] = useState(null);
  const [skills, setSkills] = useState(["Go"]);
  const [tags, setTags] = useState([]);
  return (
    <>
      <TextField select label="Size" value={size} onChange={(e) => bug("select-stuck") || setSize(e.target.value)}>
        {["Small", "Large", "Extra Large"].map((s) => <MenuItem key={s} value={s}>{s}</MenuItem>)}
      </TextField>
      <FormControl>
        <InputLabel id="toppings">Toppings</InputLabel>
        <Select multiple labelId="toppings" label="Toppings" value={toppings} onChange={(e) => setToppings(e.target.value.slice(bug("keeps-last-only") ? -1 : 0))}>
          {["Ham", "Onion", "Olives"].map((s) => <MenuItem key={s} value={s}>{s}</MenuItem>)}
        </Select>
      </FormControl>
      <Autocomplete options={countries} value={country} onChange={(_, v) => setCountry(v)} renderInput={(p) => <TextField {...p} label="Country" />} />
      {country && <Typography>Ships to {bug("wrong-country") ? "Guinea-Bissau" : country}</Typography>}
      <Autocomplete multiple options={["Go", "Rust", "Java", "JavaScript"]} value={skills} onChange={(_, v) => setSkills(v)} renderInput={(p) => <TextField {...p} label="Skills" />} />
      <Autocomplete multiple freeSolo options={[]} value={tags} onChange={(_, v) => setTags(v)} renderInput={(p) => <TextField {...p} label="Tags" />} />
      <Typography>{tags.length} tags</Typography>
    </>
  );
}

function Toggles() {
  const [alerts, setAlerts] = useState(false);
  const [volume, setVolume] = useState(30);
  const [stars, setStars] = useState(1);
  const [view, setView] = useState("List");
  return (
    <>
      <FormControlLabel label="Alerts" control={<Switch checked={alerts} onChange={(e) => setAlerts(e.target.checked && !bug("switch-stuck"))} />} />
      <FormControlLabel label="Gift wrap" control={<Checkbox />} />
      <FormControl>
        <FormLabel id="shipping">Shipping</FormLabel>
        <RadioGroup row aria-labelledby="shipping" defaultValue="Standard">
          {["Standard", "Express"].map((s) => <FormControlLabel key={s} value={s} label={s} control={<Radio />} />)}
        </RadioGroup>
      </FormControl>
      <Typography id="volume">Volume</Typography>
      <Slider aria-labelledby="volume" value={volume} onChange={(_, v) => setVolume(bug("slider-capped") ? Math.min(v, 70) : v)} />
      <Typography>Playing at {volume}</Typography>
      <Rating name="stars" value={stars} onChange={(_, v) => setStars(v)} />
      <Typography>Rated {stars} of 5</Typography>
      <ToggleButtonGroup exclusive value={view} onChange={(_, v) => setView(v)}>
        {["List", "Grid"].map((s) => <ToggleButton key={s} value={s}>{s}</ToggleButton>)}
      </ToggleButtonGroup>
    </>
  );
}

function Overlays() {
  const [open, setOpen] = useState("");
  const [anchor, setAnchor] = useState(null);
  const [said, setSaid] = useState("");
  const close = () => setOpen("");
  return (
    <>
      <Stack direction="row">
        <Button onClick={() => setOpen("dialog")}>Delete project</Button>
        <Button onClick={(e) => setAnchor(e.currentTarget)}>Actions</Button>
        <Button onClick={() => setOpen("drawer")}>Filters</Button>
        <Tooltip describeChild title={bug("tooltip-missing") ? "" : "Kept for 30 days"}><Button>Archive</Button></Tooltip>
      </Stack>
      <Typography>{said}</Typography>
      <Dialog open={open === "dialog"} onClose={close}>
        <DialogTitle>Delete this project?</DialogTitle>
        <DialogContent>It cannot be undone.</DialogContent>
        <DialogActions>
          <Button onClick={close}>Cancel</Button>
          <Button onClick={() => setOpen("toast")}>Delete</Button>
        </DialogActions>
      </Dialog>
      <Snackbar open={open === "toast"} autoHideDuration={bug("toast-stays") ? null : 1200} onClose={close}>
        <Alert severity="success">Project deleted</Alert>
      </Snackbar>
      <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
        {["Rename", "Duplicate"].map((s) => <MenuItem key={s} onClick={() => (setSaid(`Chose to ${s.toLowerCase()}`), setAnchor(null))}>{s}</MenuItem>)}
      </Menu>
      <Drawer open={open === "drawer"} onClose={close}><FormControlLabel label="In stock only" control={<Checkbox />} /></Drawer>
    </>
  );
}

function Content() {
  const [tab, setTab] = useState(0);
  const [chips, setChips] = useState(["Indoor", "Shade"]);
  const [order, setOrder] = useState(null);
  const [page, setPage] = useState(1);
  const rows = order ? plants.toSorted((a, b) => (a.height - b.height) * (order === "asc" ? 1 : -1)) : plants;
  return (
    <>
      <Tabs value={tab} onChange={(_, v) => setTab(v)}><Tab label="Overview" /><Tab label="Reviews" /></Tabs>
      <div role="tabpanel">{["A hardy plant", "Nobody has reviewed it"][tab]}</div>
      <Accordion expanded={bug("accordion-stuck") ? false : undefined}>
        <AccordionSummary>Returns</AccordionSummary>
        <AccordionDetails>Free within 14 days</AccordionDetails>
      </Accordion>
      <Stack direction="row">
        {chips.map((c) => <Chip key={c} label={c} onDelete={() => setChips(chips.filter((other) => (other === c) === bug("wrong-chip-removed")))} />)}
      </Stack>
      <Table aria-label="Plants">
        <TableHead>
          <TableRow>
            <TableCell>Plant</TableCell>
            <TableCell sortDirection={order ?? false}>
              <TableSortLabel active={Boolean(order)} direction={order ?? "asc"} onClick={() => setOrder(order === "asc" && !bug("never-descends") ? "desc" : "asc")}>Height</TableSortLabel>
            </TableCell>
          </TableRow>
        </TableHead>
        <TableBody>{rows.map((p) => <TableRow key={p.name}><TableCell>{p.name}</TableCell><TableCell>{p.height}</TableCell></TableRow>)}</TableBody>
      </Table>
      <Pagination count={5} page={page} onChange={(_, v) => setPage(v)} />
      <Typography>Showing page {page}</Typography>
    </>
  );
}

createRoot(root).render(<Stack spacing={2} sx={{ maxWidth: 600 }}><Fields /><Choices /><Toggles /><Overlays /><Content /></Stack>);
