import {
  App, AutoComplete, Button, Cascader, Checkbox, Collapse, DatePicker, Dropdown, Form, Input, InputNumber, Modal, Popconfirm, Radio,
  Segmented, Select, Slider, Space, Switch, Table, Tabs, Tag, TimePicker, Tooltip, Tree, Upload,
} from "antd";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { bug, countries, plants, root, search } from "./shared.js";

const options = (names) => names.map((name) => ({ value: name, label: name }));
const floors = Array.from({ length: 80 }, (_, i) => `Floor ${i + 1}`);

function describe(value) {
  if (value.format) return value.format("D MMMM YYYY, HH:mm");
  return Array.isArray(value) ? value.join(" + ") : String(value);
}

function Order() {
  const [form] = Form.useForm();
  const [saved, setSaved] = useState({});
  const [found, setFound] = useState([]);
  const save = (values) => setSaved({ ...values, ...(bug("quantity-ignored") && { quantity: 1 }), ...(bug("code-cut") && { code: values.code?.slice(1) }) });
  const undo = (changed) => bug("multi-forgets") && changed.colours && form.setFieldValue("colours", changed.colours.slice(-1));
  return (
    <Form form={form} layout="vertical" onFinish={save} onValuesChange={undo} initialValues={{ pot: "Clay", colours: ["Red"], quantity: 1, light: 20 }}>
      <Form.Item label="Email" name="email" rules={bug("email-unchecked") ? [] : [{ type: "email", message: "That is not an email address" }]}><Input /></Form.Item>
      <Form.Item label="Message" name="message"><Input.TextArea showCount maxLength={100} /></Form.Item>
      <Form.Item label="Quantity" name="quantity"><InputNumber min={1} /></Form.Item>
      <Form.Item label="Code" name="code"><Input.OTP length={4} /></Form.Item>
      <Form.Item label="Pot" name="pot"><Select options={options(["Clay", "Tin", ...(bug("option-missing") ? [] : ["Glass"]), "Glass XL"])} /></Form.Item>
      <Form.Item label="Floor" name="floor"><Select options={options(floors)} placeholder="Choose a floor" /></Form.Item>
      <Form.Item label="Country" name="country">
        <Select showSearch={{ filterOption: false, onSearch: (text) => search(countries, text).then(setFound) }} options={options(found)} />
      </Form.Item>
      <Form.Item label="Colours" name="colours"><Select mode="multiple" options={options(["Red", "Green", "Blue"])} /></Form.Item>
      <Form.Item label="Labels" name="labels"><Select mode="tags" /></Form.Item>
      <Form.Item label="Town" name="town"><AutoComplete options={options(["Lisbon", "Lima", "Oslo"])} showSearch={{ filterOption: true }} /></Form.Item>
      <Form.Item label="Shelf" name="shelf">
        <Cascader options={[{ value: "North", label: "North", children: options(["Top", "Bottom"]) }]} />
      </Form.Item>
      <Form.Item label="Day" name="day"><DatePicker /></Form.Item>
      <Form.Item label="Hour" name="hour"><TimePicker format="HH:mm" /></Form.Item>
      <Form.Item label="Light" name="light"><Slider step={5} max={bug("slider-short") ? 50 : 100} /></Form.Item>
      <Form.Item label="Reminders" name="reminders"><Switch disabled={bug("switch-disabled")} /></Form.Item>
      <Form.Item label="Delivery" name="delivery"><Radio.Group optionType="button" options={["Post", "Courier"]} /></Form.Item>
      <Form.Item name="terms" valuePropName="checked"><Checkbox>I agree</Checkbox></Form.Item>
      <Button htmlType="submit">Save</Button>
      {Object.entries(saved).map(([key, value]) => value !== undefined && <p key={key}>Saved {key} as {describe(value)}</p>)}
    </Form>
  );
}

function Rest() {
  const { message, notification } = App.useApp();
  const [editing, setEditing] = useState(false);
  const [said, setSaid] = useState("");
  const columns = [
    { title: "Plant", dataIndex: "name" },
    { title: "Height", dataIndex: "height", sorter: (a, b) => (bug("sorts-as-text") ? String(a.height).localeCompare(String(b.height)) : a.height - b.height) },
    { title: "Action", render: (p) => <Popconfirm title="Remove it?" onConfirm={() => setSaid(`Removed ${bug("wrong-row") ? "Fern" : p.name}`)}><Button>Remove</Button></Popconfirm> },
  ];
  const publish = () => (bug("publish-fails") ? message.error("Could not be published") : message.success("Published"));
  return (
    <>
      <Space>
        <Button onClick={publish}>Publish</Button>
        <Button onClick={() => notification.info({ title: "Export ready", description: "It has 4 rows" })}>Export</Button>
        <Button onClick={() => setEditing(true)}>Rename</Button>
        <Dropdown menu={{ items: [{ key: "copy", label: "Make a copy" }], onClick: () => setSaid("Copied the list") }}><Button>More</Button></Dropdown>
        <Tooltip title="Seen by everyone"><Button>Public</Button></Tooltip>
        <Segmented options={["Daily", "Weekly"]} onChange={(v) => setSaid(`Watering is ${v.toLowerCase()}`)} />
        <Tag closable onClose={(e) => bug("tag-stays") && e.preventDefault()}>Urgent</Tag>
      </Space>
      <p>{said}</p>
      <Modal title="Rename the list" open={editing} onCancel={() => setEditing(false)} onOk={() => setEditing(bug("modal-stays"))}>
        <Input placeholder="New name" onChange={(e) => setSaid(`Now called ${e.target.value}`)} />
      </Modal>
      <Upload.Dragger beforeUpload={() => false}><p>Drop a photo here</p></Upload.Dragger>
      <Tabs items={[{ key: "1", label: "Care", children: "Water weekly" }, { key: "2", label: "History", children: "Repotted in May" }]} />
      <Collapse items={[{ key: "1", label: "Warranty", children: "Two years" }]} />
      <Tree treeData={[{ key: "1", title: "Garden", children: [{ key: "2", title: "Pond" }] }]} />
      <Table rowKey="name" dataSource={plants} columns={columns} pagination={false} rowSelection={{ onChange: (keys) => setSaid(`Picked ${keys.join(" + ")}`) }} />
    </>
  );
}

createRoot(root).render(<App style={{ maxWidth: 800 }}><Order /><Rest /></App>);
